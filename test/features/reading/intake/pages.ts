const prose = (subject: string) =>
  `<p>${subject} is measured in the laboratory, and the result, which students repeat each year, agrees with the theory.</p>`;

/** A site's page around an article. */
export const pageWith = (article: string, title = "Entropy") => `<!doctype html>
<title>${title} | Physics Pages</title>
<header class="site"><a href="/">Physics Pages</a><nav><a href="/a">NAVIGATION</a></nav></header>
<div class="layout"><div class="post"><h1>${title}</h1>${article}</div>
<div class="sidebar"><p>SIDEBAR: buy our books, posters and mugs, and tell all your friends.</p></div></div>
<footer><p>FOOTER: all rights are reserved, by the owner of this site.</p></footer>`;

export const ARTICLE = `${prose("Heat")}<h2>Work</h2>${prose("Work")}${prose("Pressure")}`;

/** What both hosts must make of a piece of an article. */
export const CASES: Record<string, readonly [html: string, markdown: string]> = {
  headings: [
    `<div class="mw-heading"><h2>Laws<a class="headerlink" href="#l">¶</a></h2><span class="mw-editsection">[edit]</span></div><p>One<h3><a href="#b">Second</a></h3><p>Two`,
    "## Laws\n\nOne\n\n### Second\n\nTwo",
  ],
  "emphasis and links": [
    `<p>A <b><strong>bold </strong></b><a href="https://elsewhere.invalid/x">word</a>, <em>斜体</em>字 &amp; <del>not</del> 10<sup>−3</sup> H<sub>2</sub>O<sup class="reference"><a href="#c">[1]</a></sup>.</p>`,
    "A **bold** word, *斜体*字 & ~~not~~ 10⁻³ H₂O.",
  ],
  lists: [
    `<ul><li>One<ul><li>Inner</li></ul><li><p>Two</p></ul><ol start="3"><li>Third<li>Fourth<pre>a\n  b</pre></ol>`,
    "- One\n    - Inner\n- Two\n\n3. Third\n4. Fourth\n\n    ```\n    a\n      b\n    ```",
  ],
  quotes: [`<blockquote><p>Said<pre>x\ny</pre></blockquote>`, "> Said\n>\n> ```\n> x\n> y\n> ```"],
  tables: [
    `<table><caption>Gases</caption><tr><th>Gas<th colspan=2>Heat<tr><td rowspan=2>Air<td>a|b<td>1<tr><td>c<td>2</table>`,
    "Gases\n\n| Gas | Heat |  |\n| --- | --- | --- |\n| Air | a\\|b | 1 |\n| Air | c | 2 |",
  ],
  code: [
    `<p>Call <code>a_b[0]</code>.</p><pre><code class="language-python"><span class="comment"># one</span><br>if a &lt; b: print("\`\`\`")</code></pre>`,
    'Call `a_b[0]`.\n\n````python\n# one\nif a < b: print("```")\n````',
  ],
  math: [
    `<p>By <span class="katex"><span class="katex-mathml"><math><semantics><mi>S</mi><annotation encoding="application/x-tex">S_1</annotation></semantics></math></span><span class="katex-html" aria-hidden="true">S1</span></span>, <script type="math/tex">a<b</script> and \\(x_1^2\\) for $5 or $6:<math display="block"><mfrac><mi>Q</mi><msup><mi>T</mi><mn>2</mn></msup></mfrac></math></p>`,
    "By $S_1$, $a< b$ and $x_1^2$ for \\$5 or \\$6:\n\n$$\n\\frac{Q}{{T}^{2}}\n$$",
  ],
  "signs that only a style or a picture shows": [
    `<p>Take 1<span class="sr-only">+</span><span>1</span><span class="sr-only">/</span><span>2</span> of 5<span aria-hidden="true">×</span><span class="sr-only">times</span>10<sup>–3</sup>, 10<span style="vertical-align:super">3</span> or <img class="latex" alt="x^2" src="/x.png"> for <span style="text-decoration:line-through">99</span> 49.</p>`,
    "Take 1+1/2 of 5×10⁻³, 10³ or $x^2$ for ~~99~~ 49.",
  ],
  "words in a button, a quotation or code": [
    `<p>The <button>entropy</button> is <q>never</q> <code>a </code>b.</p><button>Copy</button><blockquote><p>To be.<footer>Hamlet</footer></blockquote><ol start="0"><li>Zeroth</ol>`,
    "The entropy is “never” `a` b.\n\n> To be.\n>\n> Hamlet\n\n0. Zeroth",
  ],
  "text that is named like a page's furniture": [
    `<div id="related-work"><h2>Related work</h2><p>One.<p>Two.<p>Three, and the last.</div><div class="section" id="cookies"><p>Baked.</div><table id="market-share"><tr><td>A<td>5<tr><td>B<td>6</table>`,
    "## Related work\n\nOne.\n\nTwo.\n\nThree, and the last.\n\nBaked.\n\n| A | 5 |\n| --- | --- |\n| B | 6 |",
  ],
  "links that are the text": [
    `<p>The states are:</p> <ul><li><a href="/s">Solid</a><li><a href="/g">Gas</a></ul><div><a href="/c">Carnot proved it</a>.</div>`,
    "The states are:\n\n- Solid\n- Gas\n\nCarnot proved it.",
  ],
  "what no reader sees": [
    `<p>Seen<span hidden>A</span><span style="display: none">B</span><!-- C --></p><div class="share"><p>Share this</div><ul><li><a href="/1">Next page</a></ul>`,
    "Seen",
  ],
  "what loads or runs": [
    `<p onclick="fetch('/ran')">Text<img src="/image.png" onerror="fetch('/ran')"><iframe src="/frame"></iframe><script>fetch("/ran")</script><link rel="stylesheet" href="/style.css"></p><pre class="language-dataviewjs">dv.run()</pre>`,
    "Text\n\n```text\ndv.run()\n```",
  ],
  "text that looks like Markdown": [
    `<p>---</p><p># Title</p><p>1. ![](/x.png) ![[Diary]] [^1]: #tag %% &lt;img src=x&gt; *a*</p>`,
    "\\---\n\n\\# Title\n\n1\\. !\\[](/x.png) !\\[\\[Diary]] \\[^1]: \\#tag %\\% &lt;img src=x> \\*a\\*",
  ],
};

export const pageOfCase = (html: string) => pageWith(`${ARTICLE}<p>BEGIN</p>${html}<p>END</p>`);

export const caseIn = (note: string) => /BEGIN\n\n([^]*)\n\nEND/.exec(note)?.[1];
