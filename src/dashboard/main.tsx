import "./styles/tokens.css";
import "./styles/base.css";
import "./ui/ui.css";
import "./shell/shell.css";
import { options, render } from "preact";
import { connect } from "./data/live.ts";
import { redeemLink } from "./data/sign-in.ts";
import { App } from "./shell/app.tsx";

// By default effects wait for the next frame, and until then a page that looks ready would lose the reader's keys.
options.requestAnimationFrame = (runEffects: () => void): void => queueMicrotask(runEffects);

// Not a top-level await: the pages' chunks import this one, and would wait on it.
void redeemLink().then(() => {
  connect();
  render(<App />, document.body);
});
addEventListener("hashchange", redeemLink);
