// Many desks over one line. Each message names its `part`, whose desk goes into that `data-part`.
//
// Returns the function to call with each such message. `transport` is as for showDesk, less `listen`.

export function showParts(root, transport) {
  const listeners = new WeakMap();
  return (message) => {
    const place = root.querySelector(`[data-part="${CSS.escape(message.part)}"]`);
    if (!place) return;
    if (!listeners.has(place)) {
      const send = (tap) => transport.send({ ...tap, part: message.part });
      showDesk(place, { ...transport, send, listen: (hear) => listeners.set(place, hear) });
    }
    listeners.get(place)(message);
  };
}
