"""Functions that Chromium has and Safari 16.4 lacks."""

_BY_OWNER = {
    "": "Iterator Float16Array requestIdleCallback cancelIdleCallback scheduler DisposableStack "
    "URLPattern Temporal cookieStore",
    "Iterator.prototype": "map filter take drop flatMap reduce toArray forEach some every find",
    "AbortSignal": "any",
    "Array": "fromAsync",
    "ArrayBuffer.prototype": "transfer transferToFixedLength",
    "Blob.prototype": "bytes",
    "Document.prototype": "startViewTransition",
    "Element.prototype": "checkVisibility setHTMLUnsafe getHTML moveBefore",
    "Error": "isError",
    "HTMLElement.prototype": "showPopover hidePopover togglePopover",
    "Intl": "DurationFormat",
    "Map": "groupBy",
    "Map.prototype": "getOrInsert getOrInsertComputed",
    "Math": "sumPrecise f16round",
    "Object": "groupBy",
    "Promise": "withResolvers try",
    "RegExp": "escape",
    "Response": "json",
    "Response.prototype": "bytes",
    "Set.prototype": "union intersection difference symmetricDifference isSubsetOf isSupersetOf "
    "isDisjointFrom",
    "Uint8Array": "fromBase64 fromHex",
    "Uint8Array.prototype": "toBase64 toHex",
    "URL": "canParse parse",
    "URLSearchParams.prototype": "size",
    "WebAssembly": "Suspending promising",
}
# Reversed, so that `Iterator` is deleted after its methods.
NEWER = [
    f"{owner}.{name}".lstrip(".")
    for owner, names in reversed(_BY_OWNER.items())
    for name in names.split()
]
