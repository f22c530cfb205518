with System.Strings;
package GNAT.Strings renames System.Strings;
