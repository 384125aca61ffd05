<configuration>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%-5level %logger{0}: %message%n</pattern>
    </encoder>
  </appender>
  <logger name="interco" level="WARN"/>
  <root level="ERROR">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
