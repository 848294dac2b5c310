import { h } from "../core/dom.js";
import { onSessionEnd } from "../core/session.js";

const cancel = () => document.querySelector("dialog")?.close();

addEventListener("hashchange", cancel);
onSessionEnd(cancel);

/** Asks in a modal dialog, which starts on Cancel, closes on Escape and gives the focus back. Resolves to the answer. */
export function confirmed({ question, consequence, verb, danger }) {
  const dialog = h(
    "dialog",
    { "aria-labelledby": "question", "aria-describedby": "consequence" },
    h("h2", { id: "question" }, question),
    h("p", { id: "consequence" }, consequence),
    h(
      "div.actions",
      h("button", { type: "button", autofocus: true, onclick: () => dialog.close() }, "Cancel"),
      h("button.primary", { type: "button", "data-danger": danger, onclick: () => dialog.close("yes") }, verb),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}
