/** Apart from the rest, since the plugin shows it before that has loaded. */
export const PRODUCT_ICON = "slice";
