@import interco.agreement.check.Matrix
@import interco.agreement.check.Result
@import interco.web.Page
@import interco.web.Show
@import interco.web.agreement.CellView
@param Page page
@param Matrix matrix
@param String home
@param boolean frozen = false
!{var columns = matrix.columns();}
<div class="figures">
    <div><b>${page.local().number(matrix.count(Result.State.AGREES))}</b> agree</div>
    <div><b>${page.local().number(matrix.count(Result.State.DIFFERS))}</b> differ</div>
    <div><b>${page.local().number(matrix.count(Result.State.UNKNOWN))}</b> unknown</div>
</div>
<div class="scroll" role="group" aria-label="Companies and tables" tabindex="0">
    <table class="matrix">
        <thead><tr>
            <th scope="col">Company</th>
            @for(var column : columns)<th scope="col">${column.tableName()}<small>${column.topicName()}</small></th>@endfor
        </tr></thead>
        <tbody>
            @for(var party : matrix.rows())
                !{var own = matrix.rowOf(party.party());}
                <tr>
                    <th scope="row">${party.partyName()}</th>
                    @for(var column : columns)
                        !{var cell = own.get(Matrix.columnOf(column));}
                        <td>
                            @if(cell == null || !cell.result().takesTable())
                                <span class="soft">${cell == null ? "Not subscribed" : "Not taken"}</span>
                            @else
                                !{var result = cell.result();}
                                <a href="${home}/${cell.path()}">@template.parts.tag(tone = CellView.tone(cell.state()), text = Show.words(cell.state()))<span class="unseen">: ${cell.title()}</span></a>
                                @if(!frozen && result.checkedAt() != null)<span class="soft">@template.parts.time(page = page, at = result.checkedAt())</span>@endif
                                <small>${cell.state() == Result.State.AGREES ? page.local().count(result.counts().equal() + result.counts().overridden(), "record") + (result.counts().overridden() > 0 ? ", " + page.local().number(result.counts().overridden()) + " overridden" : "") : result.reason()}</small>
                                @if(result.erp() != null && result.erp().checkedAt() != null)<small>ERP compared @template.parts.time(page = page, at = result.erp().checkedAt(), exact = frozen)</small>@endif
                                @if(result.onward() != null)<small>Passed on: ${result.onward().agrees()} agree, ${result.onward().differs()} differ, ${result.onward().unknown()} unknown</small>@endif
                            @endif
                        </td>
                    @endfor
                </tr>
            @endfor
        </tbody>
    </table>
</div>
