/**
 * Reads a response's server-sent events, each of which has one line of JSON.
 *
 * @param {Response} response
 * @param {(name: string, data: object) => void} onEvent gets each event but the last
 * @returns {Promise<string>} the data of `done` or `error`
 */
export async function readEvents(response, onEvent) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const events = (pending + part.value).split("\n\n");
    pending = events.pop();
    for (const event of events) {
      const [, name, data] = /^event: (\w+)\ndata: (.*)$/s.exec(event) ?? [];
      if (name === "done" || name === "error") return data;
      if (name) onEvent(name, JSON.parse(data));
    }
  }
  throw new Error("The stream ended before the answer did");
}
