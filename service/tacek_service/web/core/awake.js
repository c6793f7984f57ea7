// Keeping the screen on while a page is shown.

/** The browser drops the lock whenever the page is hidden. @param {AbortSignal} left */
export function stayAwake(left) {
  const hold = async () => {
    // Refused on a low battery, and absent over plain HTTP.
    const lock = document.hidden
      ? null
      : await navigator.wakeLock?.request("screen").catch(() => null);
    if (left.aborted) lock?.release();
    else left.addEventListener("abort", () => lock?.release());
  };
  document.addEventListener("visibilitychange", hold, { signal: left });
  hold();
}
