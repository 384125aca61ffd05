<details>
    <summary>How to write a filter</summary>
    <dl class="facts">
        <dt><code>1000..1999</code></dt><dd>A range; either end may be left out. Dates are written 2026-12-31.</dd>
        <dt><code>DE|AT</code></dt><dd>Either one.</dd>
        <dt><code>&gt;50&amp;&lt;100</code></dt><dd>Both.</dd>
        <dt><code>&lt;&gt;DE</code></dt><dd>Anything else.</dd>
        <dt><code>Co*</code>, <code>Hans?n</code></dt><dd>Any characters, or one. With <code>${"@"}</code> in front, case is ignored.</dd>
        <dt><code>''</code></dt><dd>Empty. Quotes also go around text with &amp; ( ) = | &lt; or &gt; in it.</dd>
    </dl>
</details>
