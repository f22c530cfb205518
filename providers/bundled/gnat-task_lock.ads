with System.Task_Lock;
package GNAT.Task_Lock renames System.Task_Lock;
