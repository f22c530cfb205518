with System.OS_Lib;
package GNAT.OS_Lib renames System.OS_Lib;
