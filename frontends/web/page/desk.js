// The line to the desk, which holds the session and knows the rules. It mends itself.

/** @import { Command, Connect, Reply, Request, Send } from "./types.js" */
import { find, write } from "./dom.js";
import { t } from "./words.js";

const RETRY_MILLISECONDS = 1000;

/** @type {Send | null} */
let send = null;
/** @type {Request} */
let latest = { ask: "catalogue" };

/** Nothing is queued while the line is down: it would be meant for a board long gone.
 * @param {Request} request */
export function ask(request) {
  latest = request;
  send?.(JSON.stringify(request));
}

/** @param {Command} command */
export function command(command) {
  ask({ ask: "command", command });
}

/**
 * Keeps a desk open for as long as the page is in view.
 * @param {() => void} greet Called for each new desk, which knows nothing yet.
 * @param {(reply: Reply, latest: Request) => void} hear
 */
export async function stayConnected(greet, hear) {
  const isLocal = document.documentElement.dataset.host === "local";
  /** @type {{ connect: Connect }} */
  const host = await (isLocal ? import("./hosts/local.js") : import("./hosts/socket.js"));
  const notice = find("#connection");
  for (;;) {
    try {
      const { promise: lost, resolve: lose } = Promise.withResolvers();
      send = await host.connect(
        (reply) => hear(JSON.parse(reply), latest),
        () => lose(null),
      );
      write(notice, "");
      greet();
      await lost;
    } catch {
      write(
        notice,
        isLocal
          ? t("Qipan could not load. Trying again…", "加载失败，正在重试…")
          : t(
              "No connection. Your game is saved, and goes on when “qipan web” runs again.",
              "连接已断开。对局已保存，重新运行“qipan web”后即可继续。",
            ),
      );
    }
    send = null;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    // Frames come only to a page that is in view.
    await new Promise(requestAnimationFrame);
  }
}
