/** A fault that the user can mend. Its message is one sentence with the fix, and is shown without a stack. */
export class UserError extends Error {
  override name = "UserError";
}
