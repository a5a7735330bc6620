<?xml version="1.0" encoding="UTF-8"?>
<!-- Names the Selenium Grid that the tests start. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>sayso</groupId>
  <artifactId>grid</artifactId>
  <version>0</version>
  <packaging>pom</packaging>
  <dependencies>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-grid</artifactId>
      <version>4.47.0</version>
    </dependency>
  </dependencies>
</project>
