import { h } from "../core/dom.js";
import { onSessionEnd } from "../core/session.js";
import { icon } from "./icons.js";

const SHOWN_MS = 8_000;

onSessionEnd(() => document.getElementById("toasts").replaceChildren());

/** Replaces the one before. A failure stays until it is dismissed. */
export function toast(tone, text) {
  const dismiss = () => element.remove();
  const button = h("button.quiet", { type: "button", "aria-label": "Dismiss", onclick: dismiss }, "×");
  const element = h("div.toast", { "data-tone": tone }, icon(tone), h("p", text), button);
  document.getElementById("toasts").replaceChildren(element);
  if (tone !== "bad") setTimeout(dismiss, SHOWN_MS);
}
