/** The name of the hidden frame in which a page is opened only to be read out. No reader sees that page. */
export const peekFrame = "tabook-peek";
