import { h } from "../core/dom.js";
import { field } from "./forms.js";

/**
 * A line for each, since a group's name may have commas.
 *
 * @param {string | undefined} text
 * @param {string} placeholder what no group means
 * @returns {Node}
 */
export function groupsField(text, placeholder) {
  return field(
    "Groups, one a line",
    h("textarea", { name: "groups", rows: 1, spellcheck: "false", placeholder }, text),
  );
}

/**
 * @param {string} text
 * @returns {string[]}
 */
export function groupsIn(text) {
  return text
    .split("\n")
    .map((group) => group.trim())
    .filter(Boolean);
}
