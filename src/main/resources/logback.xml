<configuration>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%date{yyyy-MM-dd'T'HH:mm:ss.SSSXXX} %-5level %logger{0}: %message%n</pattern>
    </encoder>
  </appender>
  <logger name="interco" level="INFO"/>
  <!-- It warns of every PostgreSQL that is newer than it knows, and its failures reach us as exceptions. -->
  <logger name="org.flywaydb" level="OFF"/>
  <!-- It warns of each dropped connection, which is routine; what fails shows on the party's page. -->
  <logger name="org.apache.qpid" level="ERROR"/>
  <!-- What fails shows on the sync's page. -->
  <logger name="org.apache.sshd" level="OFF"/>
  <logger name="org.mariadb" level="OFF"/>
  <root level="WARN">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
