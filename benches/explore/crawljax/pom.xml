<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>sayso</groupId>
  <artifactId>crawljax-peer</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>com.crawljax</groupId>
      <artifactId>crawljax-core</artifactId>
      <version>5.2.3</version>
    </dependency>
  </dependencies>
</project>
