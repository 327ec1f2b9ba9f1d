// Where the engine is: on the server that this page came from.
//
// The site that `make site` builds has another host.js, with the engine in the page. Only that one
// has a `preview` to draw while it loads, a `download` under way, or an `update` to offer.

import { ConnectTransport } from "./connect.js";

export const host = { isServer: true, transport: new ConnectTransport(".") };
