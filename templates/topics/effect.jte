@import interco.web.Page
@import interco.publish.Topics
@param Page page
@param String name
@param Topics.Effect effect
<tr class="${effect.subscribed() && effect.loses() > 0 ? "differs" : null}">
    <th scope="row">${name}</th>
    <td>${!effect.offered() ? "Loses its access, and keeps the copies that it has" : effect.subscribed() ? "Yes" : "Not yet"}</td>
    <td class="number">${page.local().number(effect.records())}</td>
    <td class="number">${page.local().number(effect.gains())}</td>
    <td class="number">${page.local().number(effect.loses())}</td>
</tr>
