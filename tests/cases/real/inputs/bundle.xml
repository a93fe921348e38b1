<project name="bundle" default="report">
  <macrodef name="digest">
    <attribute name="file"/>
    <sequential>
      <local name="sum"/>
      <checksum file="@{file}" algorithm="SHA-256" property="sum"/>
      <echo message="@{file} ${sum}"/>
    </sequential>
  </macrodef>

  <target name="write">
    <echo file="source/letter.txt" message="Dear @NAME@,${line.separator}order 17 ships on day 42.${line.separator}"/>
    <echo file="source/fruit.txt" message="pear${line.separator}apple${line.separator}fig${line.separator}"/>
    <copy todir="stage">
      <fileset dir="source" includes="*.txt"/>
      <filterset><filter token="NAME" value="reader"/></filterset>
    </copy>
    <replaceregexp file="stage/letter.txt" match="(\d+)" replace="#\1" flags="g"/>
  </target>

  <target name="pack" depends="write">
    <parallel>
      <zip destfile="stage.zip" basedir="stage"/>
      <tar destfile="stage.tar.bz2" basedir="stage" compression="bzip2"/>
    </parallel>
    <unzip src="stage.zip" dest="unpacked"/>
    <untar src="stage.tar.bz2" dest="untarred" compression="bzip2"/>
  </target>

  <target name="report" depends="pack">
    <digest file="unpacked/letter.txt"/>
    <digest file="untarred/fruit.txt"/>
    <exec executable="sort" input="untarred/fruit.txt" outputproperty="sorted" failonerror="true"/>
    <exec executable="false" resultproperty="status"/>
    <echo message="${sorted} ${status}"/>
  </target>
</project>
