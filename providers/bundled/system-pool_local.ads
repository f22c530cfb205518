with System.Pool_Global;
package System.Pool_Local is
   type Unbounded_Reclaim_Pool is new Pool_Global.Unbounded_No_Reclaim_Pool with null record;
end System.Pool_Local;
