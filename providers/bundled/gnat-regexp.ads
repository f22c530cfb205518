with System.Regexp;
package GNAT.Regexp renames System.Regexp;
