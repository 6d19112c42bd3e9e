// The controller of `qipan web`, at the other end of a WebSocket.

/** @type {import("../types.js").Connect} */
export function connect(hear, lose) {
  return new Promise((resolve, reject) => {
    const socket = new WebSocket(`ws://${location.host}/session`);
    socket.onmessage = (event) => hear(event.data);
    socket.onclose = () => reject(new Error("the server does not answer"));
    socket.onopen = () => {
      socket.onclose = lose;
      resolve((request) => socket.send(request));
    };
  });
}
