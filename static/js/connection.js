// The line to the server: a socket when there is one, plain requests when there is not.

const TICK_MS = 500;
const PING_AFTER_MS = 4000;
const DEAD_AFTER_MS = 4000; // Since a ping or an action went unanswered.
const RETRY_MS = 1500;
const POLL_MS = 1500;
const REQUEST_MS = 3000;
const TABLE_GONE = 4404;

export class Connection {
  #socket = null;
  #openedAt = -Infinity;
  #heardAt = 0;
  #askedAt = null;
  #polledAt = performance.now();
  #polling = false;
  #ended = false;

  /** `receive` gets HTML from the server, and `setOnline` hears whether moves can be made. */
  constructor({ receive, setOnline }) {
    this.receive = receive;
    this.setOnline = setOnline;
    setInterval(() => this.#tick(), TICK_MS);
    addEventListener("offline", () => this.#lose());
    addEventListener("online", () => this.#tick());
    // Back can restore this page with its socket dead.
    addEventListener("pageshow", ({ persisted }) => persisted && this.#lose());
    this.#open();
  }

  /** Nothing is queued: a click that cannot go now must not surprise anyone later. */
  send(fields) {
    if (this.#isLive) this.#ask(Object.fromEntries(fields));
    else this.#request({ method: "POST", body: new URLSearchParams(fields) });
  }

  get #isLive() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  #tick() {
    if (this.#ended) return;
    const now = performance.now();
    // Timed from the question, not the last answer, since a hidden tab's timers run late.
    if (this.#askedAt !== null && now - this.#askedAt > DEAD_AFTER_MS) this.#lose();
    if (this.#isLive) {
      if (this.#askedAt === null && now - this.#heardAt > PING_AFTER_MS) this.#ask({ action: "ping" });
      return;
    }
    if (now - this.#openedAt > (this.#socket ? DEAD_AFTER_MS : RETRY_MS)) this.#open();
    if (!this.#polling && now - this.#polledAt > POLL_MS) this.#poll();
  }

  #open() {
    this.#discardSocket();
    this.#openedAt = performance.now();
    try {
      this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws${location.pathname}`);
    } catch {
      return; // Sockets are blocked here; polling carries the game.
    }
    this.#socket.onmessage = ({ data }) => {
      this.#heardAt = performance.now();
      this.#askedAt = null;
      this.setOnline(true);
      this.receive(data);
    };
    this.#socket.onclose = ({ code }) => {
      this.#discardSocket();
      this.#ended = code === TABLE_GONE;
      if (!this.#polling && !this.#ended) this.#poll();
    };
  }

  #ask(message) {
    this.#askedAt ??= performance.now();
    this.#socket.send(JSON.stringify(message));
  }

  #lose() {
    this.#discardSocket();
    this.setOnline(false);
  }

  #discardSocket() {
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = this.#askedAt = null;
  }

  async #poll() {
    this.#polling = true;
    await this.#request({});
    this.#polledAt = performance.now();
    this.#polling = false;
  }

  async #request(options) {
    let html = "";
    try {
      const response = await fetch(location.pathname, { ...options, signal: AbortSignal.timeout(REQUEST_MS) });
      html = await response.text();
    } catch {
      // Offline, as below.
    }
    // A proxy's error page or a Wi-Fi sign-in page is an answer, but not the table's.
    const answered = /data-(table|refusal)=/.test(html);
    if (answered || !this.#isLive) this.setOnline(answered);
    if (answered) this.receive(html);
  }
}
