/** `Math.pow`. It differs between engines, so it serves only bounds that allow for that. */
export declare function pow(base: f64, exponent: f64): f64;
