import * as dns from "node:dns";
import * as http from "node:http";
import * as https from "node:https";
import * as net from "node:net";
import { nodeHop, type NodeNetwork } from "../../core/ports/node-hop";
import { hopByHop } from "../../core/ports/redirects";

export const nodeNetwork: NodeNetwork = { dns, http, https, net };

/** Not built on `fetch`, which gives up after 300 seconds: a local model can take longer. */
export const nodeHttp = hopByHop(nodeHop(nodeNetwork));
