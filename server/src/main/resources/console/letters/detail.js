import { call } from "../core/api.js";
import { h } from "../core/dom.js";
import { feed } from "../core/feeds.js";
import { href } from "../core/route.js";
import { action } from "../ui/actions.js";
import { loaded } from "../ui/loaded.js";
import { ago, card, empty, facts, foreign, notice, page } from "../ui/parts.js";
import { NO_MESSAGE, letterActions } from "./actions.js";
import { adviceOn } from "./advice.js";

export function letterPage({ id, ...listing }) {
  const path = `/v1/dead-letters/${encodeURIComponent(id)}`;
  const letter = feed(path);
  const isGone = letter.error?.code === "not_found";
  const lack = letter.data?.has_message === false && NO_MESSAGE;
  const actions = letter.data &&
    !isGone && [downloadButton(path, id, lack), letterActions("this letter", { ids: [id] }, { replayObstacle: lack })];
  return page(
    { title: `Letter ${id}`, back: { label: "Dead letters", href: href("letters", listing) }, actions },
    h(
      "div.columns",
      card(
        { title: "Failure" },
        isGone
          ? empty(
              "This is not a dead letter now",
              "It may have been replayed, discarded, or replaced by a later write.",
            )
          : loaded(letter, failure),
      ),
      card({ title: "Attempts and actions" }, loaded(feed(`${path}/history`), timeline)),
    ),
  );
}

function failure(letter) {
  const { collection, tenant, document_id: document, code } = letter;
  const link =
    document && h("a", { href: href("collections", { name: collection, tenant, document }) }, foreign(document));
  return [
    h("p.reason", h("code", code), foreign(letter.reason)),
    letter.has_message ? adviceOn(code) && notice("info", adviceOn(code)) : notice("info", `${NO_MESSAGE}. Discard it.`),
    facts([
      ["Document", link],
      ["Collection", foreign(collection)],
      ["Tenant", foreign(tenant)],
      ["Version", letter.version],
      ["Lane", letter.lane],
      ["Stage", letter.stage],
      ["Attempts", letter.attempts],
      ["First failed", ago(letter.first_failed_at)],
      ["Last failed", ago(letter.last_failed_at)],
    ]),
    letter.preview && [h("h3", "Redacted preview"), h("blockquote", { dir: "auto" }, letter.preview)],
  ];
}

function timeline({ items }) {
  const entry = ({ at, event, code, reason, key_id: key }) =>
    h(
      "li",
      { "data-tone": event === "failed" ? "bad" : "info" },
      h("strong", event),
      code && [" with ", h("code", code)],
      key && [" by the key ", h("code", key)],
      h("small", ago(at), reason && [" · ", foreign(reason)]),
    );
  return items.length === 0 ? empty("No record", "Records are kept for 90 days.") : h("ol.timeline", items.map(entry));
}

function downloadButton(path, id, obstacle) {
  const download = async () => {
    const url = URL.createObjectURL(await call("GET", `${path}/body`, { blob: true }));
    h("a", { href: url, download: `letter-${id}.json` }).click();
    URL.revokeObjectURL(url);
    return "Downloaded. The message is not redacted, and the download is recorded.";
  };
  return action("Download", download, { obstacle });
}
