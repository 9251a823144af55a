/** A review bundle is a ZIP under a name of its own, so that no browser unpacks it. */
export const BUNDLE_EXTENSION = 'dshreview';
