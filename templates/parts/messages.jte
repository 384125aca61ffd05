@import interco.web.Page
@param Page page
@if(page.notice() != null)<p class="note good" role="status">${page.notice()}</p>@endif
@if(!page.form().faults().isEmpty())
    <div class="errors" role="alert" tabindex="-1">
        <h2>That didn't work</h2>
        <ul>
            @for(var fault : page.form().faults())
                <li>@if(fault.field() == null)${fault.detail()}@else<a href="#${fault.field()}">${fault.detail()}</a>@endif</li>
            @endfor
        </ul>
    </div>
@endif
