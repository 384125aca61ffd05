@import interco.base.Text
@import interco.sync.state.PickedFile
@import interco.sync.state.SyncStatus
@import interco.web.Page
@import interco.web.syncs.SyncPages
@param Page page
@param SyncStatus status
@param SyncPages.Stop stop
<form method="post" action="${page.url("/syncs/" + status.sync().code() + "/confirm")}" class="card">
    @template.parts.csrf(page = page)
    <input type="hidden" name="tag" value="${stop.tag()}">
    @if(stop.file() == null)
        <h2>${page.local().count(status.removals(), "record")} would be removed</h2>
        <p class="value">${Text.some(stop.examples(), status.removals())}</p>
        <p>If that is a mistake, bring the records back: revert the change under History, or mend it in ${status.connector().name()}. The sync then goes on by itself. What is deleted there can't be brought back from here.</p>
        @if(page.isEditor())<div><button class="danger">Confirm ${page.local().count(status.removals(), "removal")}</button></div>@endif
    @else
        <h2>${stop.file().name()} waits</h2>
        <p>Have it replaced by a sound file, and the sync goes on by itself. Later files wait behind it.</p>
        @if(page.isEditor())
            <div class="row">
                @if(stop.file().doubts().stream().anyMatch(doubt -> !doubt.equals(PickedFile.KEYLESS)))<button name="file" value="repair">Repair what can be, and take it</button>@endif
                @if(!stop.file().doubts().isEmpty())<button class="danger" name="file" value="accept">Take it as it is</button>@endif
                <button name="file" value="skip">Pass this file over</button>
            </div>
        @endif
    @endif
</form>
