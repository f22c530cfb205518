with System.String_Hash;
package GNAT.String_Hash renames System.String_Hash;
