/** Tool Search and Code Mode wrap calls. Those inside fire their own hooks, and each of them is the action. */
export function isWrapper({ toolName, toolKind }: { toolName: string; toolKind?: string }): boolean {
  return toolName === "tool_call" || toolKind === "code_mode_exec";
}
