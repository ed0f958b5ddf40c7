import { expect, test } from "vitest";
import { keepingAddressesOf } from "../../src/notes/web-addresses";

const cleaned = keepingAddressesOf([
  "From [a book](https://read.example/tides), and www.site.example.\r\n",
  "|https://read.example/Tin_(metal)|见https://read.example/sea的说明|https://zh.example/wiki/熵|",
]);

test.each([
  "**https://read.example/tides**",
  "(<https://read.example/tides>)",
  '[Tides](https://read.example/tides/ "A book")',
  "[https://read.example/tides](https://read.example/tides)",
  "[Tin](https://read.example/Tin_(metal))",
  "[The site](https://www.site.example)",
  "见 https://read.example/tides，其中有图。",
  "见https://read.example/tides中的图",
  "见 https://read.example/sea。",
  "https://zh.example/wiki/熵",
  "Run `curl https://example.com`.",
  "```sh\ncurl https://example.com\n```",
  "It begins with https:// or www.",
])("%j stays", (text) => {
  expect(cleaned(text)).toBe(text);
});

test.each([
  ["See HTTPS://invented.example/paper.", "See …."],
  ["www.invented.example", "…"],
  ["https://read.exam", "…"],
  ["https://read.example/tides/page-2", "…"],
  ["https://read.example/tides?sent=secret", "…"],
  ["https://read.example/tides@invented.example", "…"],
  ["(https://read.example/Tin_(can))", "(…)"],
  ["https://zh.example/wiki/焓", "…"],
  ["见https://invented.example中的图", "见…中的图"],
  ['As [Joule](https://invented.example/J_(1850) "Paper") says', "As Joule says"],
  ["![A stove](https://invented.example/a.png)", "A stove"],
  ["[https://invented.example](https://invented.example)", "…"],
  ["[https://read.example/tides](https://invented.example)", "https://read.example/tides"],
  ["`https://example.com` https://invented.example", "`https://example.com` …"],
  ["    https://invented.example", "    …"],
])("%j becomes %j", (text, written) => {
  expect(cleaned(text)).toBe(written);
});

test.each([
  "https://invented.example中https://invented.example/2",
  "https://read.example/sea中https://invented.example/2",
  "https://[inv](https://a.example)ented.example",
  "[`code`](https://invented.example)",
])("no unread address is left in %j", (text) => {
  expect(cleaned(text)).not.toMatch(/inv.*ented/);
});
