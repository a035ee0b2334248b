import { Command } from "commander";
import { sayEffect } from "#engine/wording.ts";
import { dataFolder } from "#guard/data-folder.ts";
import { describeInstallation } from "#guard/installation.ts";
import { LiveGuard } from "#guard/live-guard.ts";
import { makeVisible } from "#model/language.ts";
import { UserError } from "#model/user-error.ts";

function grants({ revoke, json }: { revoke?: string; json?: boolean }): void {
  const folder = dataFolder();
  const live = new LiveGuard(folder, "cli", describeInstallation(folder));
  live.catchUp();
  const inForce = live.guard.history.grants.inForce(Date.now());
  const chosen = inForce.filter(({ id }) => revoke === undefined || revoke === "all" || revoke === id);
  if (revoke && revoke !== "all" && chosen.length === 0) {
    throw new UserError(`No grant "${revoke}" is in force; run this command without --revoke to list them.`);
  }
  if (revoke && chosen.length > 0) {
    live.start();
    const errors = chosen.map(({ id }) => live.record({ type: "revoke", at: Date.now(), body: { grant_id: id } }));
    live.stop("revoked");
    const error = errors.find(Boolean);
    if (error) throw new UserError(`The journal cannot be written, so the grant still holds: ${error}`);
  }

  const lines = chosen.map((grant) => {
    const until = revoke ? "revoked" : `until ${new Date(grant.expires_at).toLocaleString()}`;
    const what = sayEffect(grant, live.guard.policy, live.guard.settings.language);
    return makeVisible(`${grant.id}  ${what}  (${grant.principal}, agent ${grant.agent}, ${until})`);
  });
  console.log(json ? JSON.stringify(chosen, null, 2) : lines.join("\n") || "No grant is in force.");
}

export default new Command("grants")
  .description('list or revoke what "allow always" has granted')
  .option("--revoke <id>", 'end a grant, or "all" of them; a running guard follows within seconds')
  .option("--json", "print the grants as JSON")
  .action(grants);
