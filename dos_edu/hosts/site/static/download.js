// Reads a reply to its end, and tells `count` the size of each piece. Gives the pieces.
export async function piecesOf(reply, count) {
  if (!reply.ok) throw new Error(`${reply.url} came as ${reply.status}.`);
  const reader = reply.body.getReader();
  const pieces = [];
  for (let piece; !(piece = await reader.read()).done; ) {
    pieces.push(piece.value);
    count(piece.value.length);
  }
  return pieces;
}
