/** One link between a tool call and the dashboard. Where it is not `ok`, its message names the fix. */
export interface Check {
  link: "openclaw" | "config" | "plugin" | "data folder" | "policy" | "gateway" | "server" | "service";
  status: "ok" | "warn" | "fail";
  message: string;
}

/** The link fails with `fault` if there is one, and else is fine. */
export function failingWith(link: Check["link"], fault: string | undefined, fine: string): Check {
  return { link, status: fault ? "fail" : "ok", message: fault ?? fine };
}
