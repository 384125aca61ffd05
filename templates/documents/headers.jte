@import interco.document.Document
@param Document document
@param String tenant
@param String from
@param String to
<dl class="facts">
    <dt>TenantID</dt><dd>${tenant}</dd>
    <dt>MessageID</dt><dd>${document.messageId()}</dd>
    <dt>FromLogicalID</dt><dd>${from}</dd>
    <dt>ToLogicalID</dt><dd>${to}</dd>
    @if(document.inReplyTo() != null)<dt>In reply to</dt><dd>${document.inReplyTo()}</dd>@endif
    @if(document.bodId() != null)<dt>BODID</dt><dd>${document.bodId()}</dd>@endif
</dl>
