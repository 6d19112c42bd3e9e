// The line to the controller, which holds the session and knows the rules. It mends itself.

/** @import { Command, Connect, Intent, Reply, Request, Send } from "./types.js" */
import { find, write } from "./dom.js";
import { preferences } from "./preferences.js";
import { t } from "./words.js";

const RETRY_MILLISECONDS = 1000;
/** A controller that lasted this long was sound, so another is worth trying at once. */
const STEADY_MILLISECONDS = 5000;
const TOUCHES = ["press", "click", "aim", "drag", "deselect"];

const isLocal = document.documentElement.dataset.host === "local";
/** @type {Send | null} */
let send = null;
/** @type {Request} */
let latest = { ask: "catalogue" };
/** @type {(reply: Reply, latest: Request) => void} */
let listener = () => {};

/** @typedef {((reply: Reply) => boolean) | null} Interceptor */
/** @type {Interceptor} */
let interceptor = null;

/** Offers each reply to `take` first, which says whether it has dealt with it.
 * @param {Interceptor} take */
export function intercept(take) {
  interceptor = take;
}

/** @param {Reply} reply */
function deliver(reply, request = latest) {
  if (!interceptor?.(reply)) listener(reply, request);
}

/** Nothing is queued while the line is down: it would be meant for a board long gone.
 * @param {Request} request */
export function ask(request) {
  // Touching the board is never refused, and must not take the place of a file that is being read.
  const isTouch = request.ask === "intent" && TOUCHES.includes(request.intent.do);
  if (!isTouch) latest = request;
  if (send) send(JSON.stringify(request));
  else if (request.ask !== "language")
    deliver(
      { is: "refused", reason: { [preferences.language]: t("not connected just now") } },
      request,
    );
}

/** @param {Command} command */
export function command(command) {
  ask({ ask: "command", command });
}

/** @param {Intent} intent */
export function act(intent) {
  ask({ ask: "intent", intent });
}

/** @param {string} message */
function receive(message) {
  /** @type {Reply} */
  const reply = JSON.parse(message);
  if (reply.is !== "nothing") write(find("#connection"), "");
  deliver(reply);
}

function trouble() {
  if (isLocal) return t("Qipan could not start. Trying again…");
  return t("No connection. Your game is saved, and goes on when “qipan web” runs again.");
}

/** Uses one controller until it is lost, and tells for how many milliseconds. @param {() => void} greet */
async function useController(greet) {
  /** @type {{ connect: Connect }} */
  const host = await (isLocal ? import("./hosts/local.js") : import("./hosts/socket.js"));
  const { promise: lost, resolve: lose } = Promise.withResolvers();
  send = await host.connect(receive, () => lose(null));
  const began = Date.now();
  greet();
  await lost;
  send = null;
  return Date.now() - began;
}

/**
 * Keeps a controller open for as long as the page is in view.
 * @param {() => void} greet Called for each new controller, which knows nothing yet.
 * @param {typeof listener} hear
 */
export async function stayConnected(greet, hear) {
  listener = hear;
  for (;;) {
    if ((await useController(greet).catch(() => 0)) < STEADY_MILLISECONDS) {
      write(find("#connection"), trouble());
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    }
    // Frames come only to a page that is in view.
    await new Promise(requestAnimationFrame);
  }
}
