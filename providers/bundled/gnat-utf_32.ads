with System.UTF_32;
package GNAT.UTF_32 renames System.UTF_32;
