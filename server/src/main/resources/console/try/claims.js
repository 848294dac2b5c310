import { h } from "../core/dom.js";
import { plural } from "../core/format.js";
import { card } from "../ui/parts.js";

/** @typedef {{ text: string, citations: number[], quote: ?string, index?: number, markdown?: string }} Claim */

/**
 * The reply so far, in the shape of a whole one, after one more event of its stream.
 *
 * @param {{ claims: Claim[] } | undefined} reply
 * @param {string} name
 * @param {object} data
 * @returns {object | undefined}
 */
export function replyAfter(reply, name, data) {
  if (name === "evidence") return { ...data, status: "writing", answer: "", claims: [], citations: [] };
  if (name !== "claim") return reply;
  const claims = [...reply.claims.slice(0, data.index), data];
  return {
    ...reply,
    claims,
    answer: claims.map((claim) => claim.markdown).join(""),
    citations: claims.flatMap((claim) => claim.citations).map((number) => ({ number })),
  };
}

/**
 * @param {Claim[]} claims
 * @param {(number: number) => Node} citation draws the link to a passage
 * @returns {Node | false}
 */
export function claimsCard(claims, citation) {
  const item = (claim) =>
    h(
      "article.item.claim",
      h("p", { dir: "auto" }, claim.text, " [", claim.citations.map(citation), "]"),
      claim.quote && h("blockquote", { dir: "auto" }, claim.quote),
    );
  return claims.length > 0 && card({ title: "Claims", note: plural(claims.length, "claim") }, claims.map(item));
}
