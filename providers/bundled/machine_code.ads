with System.Machine_Code;
package Machine_Code renames System.Machine_Code;
