// The connection to the server.

let socket;

export function connect(onUpdate) {
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket?${new URLSearchParams({ address: location.pathname.slice(1) })}`);
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.view) onUpdate(message);
  };
}

/** Returns whether it was sent. */
export function transmit(message) {
  if (socket?.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(message));
  return true;
}
