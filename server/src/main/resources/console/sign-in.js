import { call } from "./core/api.js";
import { h } from "./core/dom.js";
import { redraw } from "./core/screen.js";
import { beginSession, farewell } from "./core/session.js";
import { brand } from "./shell.js";
import { field, form, input } from "./ui/forms.js";
import { notice } from "./ui/parts.js";
import { themeToggle } from "./ui/theme.js";

const FITS_A_HEADER = /^[ -~]+$/;

const TIMEOUT_MS = 10_000;

let problem;
let waiting = false;

export function signInPage() {
  return h(
    "main.sign-in",
    h("div.corner", themeToggle()),
    form(
      "form.card",
      ({ key }) => signIn(key.trim()),
      brand(),
      h("h1", "Sign in to the console"),
      h(
        "p.muted",
        "An admin key can act. An observe key can only look. The key is kept in this tab until you close it.",
      ),
      !waiting && (problem ?? farewell) && notice("bad", problem ?? farewell),
      field("API key", input("key", null, { type: "password", required: true, autofocus: true })),
      h("button.primary", { "aria-busy": String(waiting) }, waiting ? "Signing in…" : "Sign in"),
      h("p.muted", "On the local stack, use ", h("code", "LASTRO_ADMIN_KEY"), " from ", h("code", ".lastro/env"), "."),
    ),
  );
}

async function signIn(key) {
  if (waiting) return;
  waiting = true;
  problem = undefined;
  redraw();
  try {
    if (!FITS_A_HEADER.test(key)) throw new Error("That is not a key: it is blank or has characters that no key has");
    const { roles } = await call("GET", "/v1/keys/self", { key, timeout: TIMEOUT_MS });
    if (!roles.includes("admin") && !roles.includes("observe")) {
      throw new Error(`This key may only ${roles.join(" and ")}. The console needs the role admin or observe`);
    }
    beginSession(key, roles);
  } catch (error) {
    problem = `${error.message}.`;
  }
  waiting = false;
  redraw();
}
