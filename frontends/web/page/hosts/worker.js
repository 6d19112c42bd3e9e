// Either worker of the static site.

/** @import { ControllerReport, Order, ThinkerReport } from "../types.js" */
import { Host, initSync } from "./qipan.js";

/** @type {Host} */
let host;

/** @param {ControllerReport | ThinkerReport} report */
const say = (report) => postMessage(report);

onmessage = (/** @type {MessageEvent<Order>} */ { data: order }) => {
  if ("module" in order) {
    initSync({ module: order.module });
    host = new Host(order.seed);
  } else if ("think" in order) {
    const answer = host.think(order.think, (news) => say({ news, isLast: false }));
    say({ news: answer, isLast: true });
  } else {
    const reply = "ask" in order ? host.ask(order.ask) : host.hear(order.hear);
    say({ reply, job: host.job(), pace: host.pace() });
  }
};
