// Opens a socket to the referee. Safari may refuse `wss://` even once the certificate has been accepted,
// so a secure page whose socket would not open tries plain requests next, and the other way round.

const secure = location.protocol === "https:";
let posting = false;

export function openSocket(path) {
  const socket = posting
    ? new PostedSocket(path)
    : new WebSocket(`${secure ? "wss" : "ws"}://${location.host}${path}`);
  const tried = posting;
  let opened = false;
  socket.addEventListener("open", () => (opened = true));
  socket.addEventListener("close", () => secure && !opened && (posting = !tried));
  return socket;
}

/** As much of a WebSocket as the page uses. */
class PostedSocket extends EventTarget {
  readyState = WebSocket.CONNECTING;
  bufferedAmount = 0;
  #aborter = new AbortController();
  #sending = Promise.resolve();
  #name = "";

  constructor(path) {
    super();
    this.#read(path)
      .catch(() => {})
      .then(() => {
        this.close();
        this.#emit(new Event("close"));
      });
  }

  send(body) {
    const size = body.byteLength ?? body.length;
    const headers = { "Content-Type": typeof body === "string" ? "text/plain" : "application/octet-stream" };
    this.bufferedAmount += size;
    this.#sending = this.#sending
      .then(() => this.#post(`/live/posted/${this.#name}`, { body, headers }))
      .then(() => (this.bufferedAmount -= size))
      .catch(() => this.close());
  }

  close() {
    this.readyState = WebSocket.CLOSED;
    this.#aborter.abort();
  }

  async #post(path, content) {
    const response = await fetch(path, { method: "POST", signal: this.#aborter.signal, ...content });
    if (!response.ok) throw new Error(`Refused with ${response.status}`);
    return response;
  }

  async #read(path) {
    const reader = (await this.#post(path)).body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const lines = (rest + chunk.value).split("\n");
      rest = lines.pop();
      for (const data of lines.map((line) => JSON.parse(line))) {
        if (this.#name) this.#emit(new MessageEvent("message", { data }));
        else {
          [this.#name, this.readyState] = [data, WebSocket.OPEN];
          this.#emit(new Event("open"));
        }
      }
    }
  }

  #emit(event) {
    this.dispatchEvent(event);
    this[`on${event.type}`]?.(event);
  }
}
