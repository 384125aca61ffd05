@import interco.access.Company
@import interco.monitor.Dashboard
@param Dashboard.Task task
@param Company company
@param boolean named = false
<p class="note row ${task.urgent() ? "bad" : "warn"}">
    <span>@if(named)<b>${company.name()}:</b> @endif${task.text()}</span>
    <a href="/c/${company.code()}${task.path()}">${task.step()}</a>
</p>
