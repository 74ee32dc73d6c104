/**
 * Import before uPlot, which formats numbers in the browser's language and throws as it loads if
 * that is no language tag, such as Linux's "C". The rest of the site's numbers are English too.
 */
Object.defineProperty(navigator, "language", { value: document.documentElement.lang });
