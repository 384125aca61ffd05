@import java.util.List
@import interco.web.Option
@import interco.web.Page
@import interco.publish.Topic
@param Page page
@param Topic topic
@param String at
@template.parts.tabs(at = at, tabs = List.of(Option.of(page.url("/topics/" + topic.code() + "/view"), "Overview"), Option.of(page.url("/topics/" + topic.code() + "/messages"), "Messages")))
