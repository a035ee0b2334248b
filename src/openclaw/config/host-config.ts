import { GATEWAY_PORT } from "#model/product.ts";
import type { Config } from "./read.ts";

export function gatewayPort({ root, variables }: Config): number {
  return Number(variables.OPENCLAW_GATEWAY_PORT) || Number(root.at("gateway", "port").value) || GATEWAY_PORT;
}

/** What a guard outside the gateway must know of it: its port, and who its owners are. */
export function hostConfigOf(config: Config): { gateway: { port: number }; commands: { ownerAllowFrom: string[] } } {
  const ownerAllowFrom = config.root.at("commands", "ownerAllowFrom").texts;
  return { gateway: { port: gatewayPort(config) }, commands: { ownerAllowFrom } };
}
