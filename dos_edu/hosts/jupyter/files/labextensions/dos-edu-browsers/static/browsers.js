// Runs first on every host's page. It supplies what Safari 16.4 lacks, and tells an older browser
// that it is too old. Keep to the syntax of ES5, so that any browser gets as far as the message.
(function () {
  function isRecentEnough() {
    try {
      new RegExp("(?<=a)"); // Safari 16.4, the first that runs Pyodide.
      return (
        CSS.supports("color", "color-mix(in srgb, red, blue)") && // Chrome 111
        CSS.supports("selector(:has(a))") // Firefox 121
      );
    } catch (error) {
      return false;
    }
  }

  // The message goes beside the body, which does not exist yet and which other scripts rearrange.
  function showOnly(text) {
    var style = document.createElement("style");
    style.textContent =
      "html { background: #f6f1e7 } html > body { display: none !important }" +
      "#too-old { max-width: 26em; margin: 3em auto; padding: 0 1em; color: #1f2a3c; font: 22px/1.5 sans-serif }";
    var message = document.createElement("p");
    message.id = "too-old";
    message.setAttribute("role", "alert");
    message.textContent = text;
    document.head.appendChild(style);
    document.documentElement.appendChild(message);
  }

  function supply(owner, name, value) {
    if (owner && !owner[name]) Object.defineProperty(owner, name, { value: value, writable: true, configurable: true });
  }

  // anywidget calls these two.
  supply(window.AbortSignal, "any", function (signals) {
    var joint = new AbortController();
    Array.from(signals).forEach(function (signal) {
      function follow() {
        joint.abort(signal.reason);
      }
      if (signal.aborted) follow();
      else signal.addEventListener("abort", follow, { signal: joint.signal });
    });
    return joint.signal;
  });
  supply(window.Promise, "withResolvers", function () {
    var parts = {};
    parts.promise = new this(function (resolve, reject) {
      parts.resolve = resolve;
      parts.reject = reject;
    });
    return parts;
  });

  // anywidget gives a widget two seconds to load, and then fails it. A busy tablet needs longer.
  var timeout = window.AbortSignal && AbortSignal.timeout;
  if (timeout) {
    AbortSignal.timeout = function (ms) {
      return timeout.call(AbortSignal, ms === 2000 ? 120000 : ms);
    };
  }

  // JupyterLab calls these two.
  supply(window.URL, "canParse", function (address, base) {
    try {
      return Boolean(base === undefined ? new URL(address) : new URL(address, base));
    } catch (error) {
      return false;
    }
  });
  supply(Element.prototype, "checkVisibility", function () {
    return this.getClientRects().length > 0;
  });

  // JupyterLab loads this file as an extension, and then looks for it here.
  window._JUPYTERLAB = window._JUPYTERLAB || {};
  window._JUPYTERLAB["dos-edu-browsers"] = { init: function () {} };

  var inlined = document.getElementById("dos-browsers");
  if (inlined && !document.getElementById("too-old") && !isRecentEnough()) {
    showOnly(inlined.getAttribute("data-too-old"));
  }
})();
