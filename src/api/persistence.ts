/** Browsers may clear a site's storage unless asked not to. Some put the question to the user, so ask only when there is work to lose. */
export function askToKeepStorage(): void {
  // A refusal changes nothing that we could act on.
  navigator.storage?.persist?.().catch(() => {});
}
