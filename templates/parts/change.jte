@param String label
@param String from
@param String to
<li><span class="soft">${label}:</span> @if(!from.isEmpty())<del class="value">${from}</del> → @endif@if(to.isEmpty())<span class="soft">empty</span>@else<ins class="value">${to}</ins>@endif</li>
