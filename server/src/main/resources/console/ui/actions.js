import { h } from "../core/dom.js";
import { refresh } from "../core/feeds.js";
import { redraw } from "../core/screen.js";
import { may } from "../core/session.js";
import { form } from "./forms.js";
import { toast } from "./toast.js";

const NEEDS_ADMIN = "This needs an admin key";
const BUSY = "An action is under way";

let running = null;

/**
 * A button that changes something. `run` returns what to tell the operator, or nothing if they thought better of it.
 * A button that cannot be used keeps its place in the tab order, and says why.
 *
 * @param options `name`, where the label alone would not say what it acts on; `kind`, a class; `obstacle`, a reason
 */
export function action(label, run, { name = label, kind, obstacle } = {}) {
  const reason = may("admin") ? obstacle || (running && BUSY) : NEEDS_ADMIN;
  const attributes = {
    type: "button",
    class: kind,
    title: reason,
    "data-key": label,
    "aria-label": name,
    "aria-disabled": String(Boolean(reason)),
    "aria-busy": String(running === name),
    onclick: () => (reason ? toast("info", `${reason}.`) : perform(name, run)),
  };
  return h("button", attributes, label);
}

/** A form that changes something. `run` takes its fields, and returns what an action's does. */
export function adminForm(label, run, ...fields) {
  const reason = may("admin") ? running && BUSY : NEEDS_ADMIN;
  const state = { title: reason, "aria-disabled": String(Boolean(reason)), "aria-busy": String(running === label) };
  const submit = (values) => (reason ? toast("info", `${reason}.`) : perform(label, () => run(values)));
  return form("form.inline", submit, fields, h("button.primary", state, label));
}

async function perform(name, run) {
  running = name;
  redraw();
  try {
    const outcome = await run();
    if (outcome) toast("good", outcome);
  } catch (error) {
    const doubt = error.code === "unreachable" ? " It may or may not have been done." : "";
    toast("bad", `${error.message}.${doubt}`);
  }
  running = null;
  redraw();
  refresh();
}
