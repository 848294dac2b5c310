import { call, serverNow } from "../core/api.js";
import { h } from "../core/dom.js";
import { isDatabaseDown } from "../core/feeds.js";
import { duration, percent, plural, rate, whole } from "../core/format.js";
import { action } from "../ui/actions.js";
import { chart } from "../ui/chart.js";
import { confirmed } from "../ui/confirm.js";
import { badge, card } from "../ui/parts.js";
import { historyOf } from "./history.js";

/** Past this utilisation, waits grow much faster than the load. */
const KNEE = 0.8;

const PARTLY_STALE = " Stale: its pause, and what workers hold or have set aside";
const NEARLY_FULL = 0.8;
const LAG_WORTH_SAYING_SECONDS = 60;

/** @param load the lane's part of `/v1/capacity`, if it could be read */
export function laneCard(name, lane, load) {
  const common = { samples: historyOf(name), now: serverNow() };
  const utilisation = load?.forecast?.utilisation;
  const title = `${name[0].toUpperCase()}${name.slice(1)} lane`;
  return card(
    {
      title,
      note: [badge(...stateOf(lane)), isDatabaseDown() && h("span.stale", PARTLY_STALE)],
      actions: pauseButton(name, lane),
    },
    h(
      "div.charts",
      chart({
        ...common,
        title: "Depth",
        series: [{ name: `of ${whole(lane.max_length)}`, value: (sample) => sample.depth }],
        format: whole,
        least: lane.max_length,
        limit: { value: lane.max_length, label: `bound ${whole(lane.max_length)}` },
        tone: lane.depth >= NEARLY_FULL * lane.max_length && "bad",
        caption: depthOf(lane),
      }),
      chart({
        ...common,
        title: "Lag",
        series: [{ value: (sample) => sample.lag }],
        format: duration,
        least: 10,
        tone: lane.lag_seconds > LAG_WORTH_SAYING_SECONDS && "warn",
        caption: lane.waiting > 0 ? `${plural(lane.waiting, "write")} set aside to wait` : "Age of the oldest work",
      }),
      chart({
        ...common,
        title: "Documents a second",
        series: [
          { name: "in", value: (sample) => sample.arrivals },
          { name: "out", value: (sample) => sample.departures },
        ],
        format: rate,
        least: 1,
        caption: drainOf(lane, load),
      }),
      chart({
        ...common,
        title: "Utilisation",
        series: [{ value: (sample) => sample.utilisation }],
        format: percent,
        least: 1,
        limit: { value: KNEE, label: `knee ${percent(KNEE)}` },
        tone: utilisation >= 1 ? "bad" : utilisation > KNEE && "warn",
        caption: sizeOf(load),
      }),
    ),
  );
}

function depthOf(lane) {
  if (lane.depth === null) return "RabbitMQ is down";
  return lane.in_flight === null ? "Without what workers hold, which is unknown" : `${whole(lane.in_flight)} in workers' hands`;
}

function stateOf(lane) {
  if (lane.depth === null) return ["Unknown", "bad"];
  if (lane.refusal) return [lane.paused ? "Paused, refusing writes" : "Refusing writes", "bad"];
  if (lane.paused) return [lane.consumers > 0 ? "Pausing" : "Paused", "warn"];
  if (lane.lag_seconds === null) return ["Unknown", "bad"];
  if (lane.consumers === 0) return ["No worker", "bad"];
  if (lane.lag_seconds > LAG_WORTH_SAYING_SECONDS) return ["Behind", "warn"];
  if (lane.waiting > 0) return ["Waiting", "warn"];
  return lane.depth > 0 ? ["Working", "info"] : ["Caught up", "good"];
}

/** The last minute's pace says nothing of work that is held up. */
function drainOf(lane, load) {
  if (!load?.forecast || load.backlog === 0 || lane.paused || lane.waiting > 0) return "Over the last minute";
  const seconds = load.forecast.drain_seconds;
  return seconds === null ? "The backlog is not shrinking" : `At full speed, drains in ${duration(seconds)}`;
}

function sizeOf(load) {
  if (!load) return "Not known";
  if (!load.forecast) return "Nothing finished in the last minute";
  return `Of ${load.limited_by}; ${plural(load.workers_recommended, "worker")} advised`;
}

function pauseButton(name, { paused }) {
  const verb = paused ? "Resume" : "Pause";
  const run = async () => {
    const consequence = "Workers finish what they have begun and take no more. It accepts writes until it is full.";
    if (!paused && !(await confirmed({ question: `Pause the ${name} lane?`, consequence, verb }))) return null;
    await call("PUT", `/v1/lanes/${name}`, { body: { paused: !paused } });
    return `The ${name} lane is ${paused ? "running again" : "pausing. It shows as paused once every worker has stopped"}.`;
  };
  return action(verb, run, { name: `${verb} the ${name} lane`, kind: paused && "primary" });
}
