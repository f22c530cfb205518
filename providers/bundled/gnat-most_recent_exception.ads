with Ada.Exceptions;
package GNAT.Most_Recent_Exception is
   function Occurrence return Ada.Exceptions.Exception_Occurrence;
   function Occurrence_Access return Ada.Exceptions.Exception_Occurrence_Access;
end GNAT.Most_Recent_Exception;
