// Zod compiles its checks with `new Function`, which a plugin may not use. It decides as each schema
// is made, so a host imports this file before any other.
import * as z from "zod";

z.config({ jitless: true });
